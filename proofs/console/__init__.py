"""What the commands share: common options, and text for the terminal."""
