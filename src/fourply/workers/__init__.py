"""Running users' programs in other processes, within limits. Nothing here knows about the game.

    process.py   any command: send it text, then get a line back or a `Fault`
      clocks.py    the time that it is charged for
      output.py    what it prints
    worker.py    a Python object, whose methods are called in JSON (channel.py). It is one of:
      process_worker.py   in such a process, where serving.py passes each request to the object
      inline/             in a browser, which has no other process
    system.py    what process.py needs of the system, which comes from one of:
      forked.py    POSIX: fork_server.py forks a supervisor (supervisor.py), which forks the process
      spawned.py   Windows: a process in a job object (job_object.py)
    streams.py          keeping users' code off the standard streams that carry a protocol
    confinement.py      what a class's workers may touch
    class_executor.py   telling the instructor where that cannot be enforced

Any other worker only has its faults contained, and runs with all the user's rights.
"""
