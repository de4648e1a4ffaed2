version: 1
description: Many items arrive at the head, and the refresh gets half a page of them.
class: legal
builds_on: short-page
steps: [all, burst, short, refresh]
