"""Getting bytes to and from one client: WebSocket, Socket.IO and WebRTC. It knows no session."""
