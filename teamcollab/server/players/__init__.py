"""The players' socket: who gets which seat, and what they may then ask for."""
