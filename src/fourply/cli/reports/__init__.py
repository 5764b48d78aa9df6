"""What the commands print, as text and as JSON: one file a command."""
