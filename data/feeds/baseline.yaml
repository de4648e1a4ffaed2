version: 1
description: The user opens the feed, and reads to its end.
class: legal
steps: [all]
