"""The no-code assignment. The lab sets it, and `fourply grade` marks it."""
