"""The `offcut` command, which builds the static site and serves it."""
