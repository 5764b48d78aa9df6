"""One module a command, each with a function `command`. `--help` imports them all."""
