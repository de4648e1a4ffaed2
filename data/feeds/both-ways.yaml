version: 1
description: The page above overtakes the page below.
class: legal
steps: [all, more, previous, newest]
