"""A busy room: guests and organisers who do everything at once to one daemon on loopback."""
