"""The limits on what one server does and holds. docs/serve.md lists the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    photo_bytes: int = 25_000_000
    text_bytes: int = 1_000_000

    # All stored photos together. A photo is stored in about 1 MB, and 4 MB at the most.
    stored_photo_bytes: int = 300_000_000
    # When there is no room, photos that nobody has used for this long are dropped.
    photo_idle_seconds: float = 2 * 60 * 60

    # How many of each run at once. Further uploads and jobs wait in line.
    uploads: int = 6
    jobs: int = 4
    connections: int = 500  # A browser opens up to six.

    upload_seconds: float = 120
    search_seconds: float = 30
    diagnosis_seconds: float = 10
    more_solutions_seconds: float = 2  # For optional searches, such as after the first solution.
    preview_seconds: float = 3  # For the cards of a list that is being typed.

    layouts_per_answer: int = 12

    @property
    def request_bytes(self) -> int:
        """Leaves room for a text that has grown by Base64 or URL encoding."""
        return 2 * self.text_bytes
