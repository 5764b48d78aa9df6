"""Reading a class's download: whose each file is, and which is each student's program."""
