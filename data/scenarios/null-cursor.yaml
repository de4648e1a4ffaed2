version: 1
description: Page 2 is empty and says that there is more, with a null end cursor, until it is asked for twice in a row.
class: transient
builds_on: empty-page
rules:
  - {when: {page: 2}, quirk: null-cursor}
