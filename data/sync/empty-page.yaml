version: 1
description: In run 1, page 2 is empty, and says that there is more.
paging: cursor
runs:
  - rules:
      - {when: {page: 2}, times: 1, quirk: empty-page}
