version: 1
description: Page 2 is empty, once, and says that there is more, but has a null end cursor.
class: transient
builds_on: empty-page
rules:
  - {when: {page: 2}, times: 1, quirk: null-cursor}
