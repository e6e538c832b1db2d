"""The browser's way in: a page, and a WebSocket that carries keys in and frames out.

listener.py answers HTTP, door.py lets a guest in, and session.py runs their app. messages.py is
what the page may send, and frames.py is what it is sent. The page itself is in page/.
"""
