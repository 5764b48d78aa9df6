"""`python -m fourply`."""

from fourply.cli import main

if __name__ == "__main__":
    main()
