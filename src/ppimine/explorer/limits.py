"""How much the explorer takes and shows. The command has none of these limits."""

REQUEST_BYTES = 2_000_000
UPLOAD_BYTES = 50_000_000  # of the files that are dropped together
UPLOAD_FILES = 500
UPLOAD_CHARACTERS = 20_000_000  # of their text, which stays in memory with its findings
PASTED_CHARACTERS = 100_000  # escaped, they still fit into one websocket message
SHOWN_CHARACTERS = 200_000  # of one document
PROTEINS = 500  # in one search
API_ROWS = 100_000


def megabytes(size: int) -> str:
    return f"{size // 1_000_000} MB"
