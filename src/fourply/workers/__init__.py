"""Running users' code in other processes, within limits. Nothing here knows about the game.

    worker.py    the caller's side: send a request, then get the answer or a `Fault`
    channel.py   the messages, as lines of JSON
    serving.py   the worker's side: pass each request to a handler
    process.py   what the caller needs of a process, which comes from one of:
      forked.py    POSIX: nursery.py forks a keeper (keeper.py), which forks the worker
      spawned.py   Windows: a new interpreter in a job object (job_object.py)

This contains faults. It is no security sandbox.
"""
