"""What one connection may cost the others."""

from momentum_service.protocol.limits import MAX_FRAME

SOCKETS = 10_240  # open files that the service asks for; macOS grants no more
WINDOWS_SOCKETS = 500  # connections that one process holds there
HELLO_SECONDS = 10
HELLO_BYTES = 2**14
CLOSING_FRAME = 4 * MAX_FRAME  # a smaller frame past the limit is refused, and the connection goes on
BURST = 10_000  # frames, after which a connection is slowed to...
RATE = 1000  # ...this many a second
WEIGHT = 4096  # a frame counts once more for each this many bytes
BACKLOG = 8 * 2**20  # bytes of updates that a client may leave unread
READ_SECONDS = 30  # that a client may go without reading any of its replies
