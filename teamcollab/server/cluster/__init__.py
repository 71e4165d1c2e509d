"""Hosts in processes of their own: Ray, Caddy, and the way round Caddy."""
