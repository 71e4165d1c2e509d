"""The participants' socket: who is let in, and what their page may ask for."""
