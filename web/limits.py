"""What one server will do and hold. docs/serve.md states these."""

PHOTO_BYTES = 25_000_000
TEXT_BYTES = 1_000_000
REQUEST_BYTES = 2 * TEXT_BYTES  # Room for a text in Base64, or in an address.

PHOTOS = 16  # Each takes up to 16 MB.
UPLOADS = 2
JOBS = 4
CONNECTIONS = 100

UPLOAD_SECONDS = 120
SEARCH_SECONDS = 30
DIAGNOSIS_SECONDS = 10
EXTRA_SECONDS = 2  # For more solutions once there is one, and for those that a page starts with.

LAYOUTS = 12  # In one answer.
