version: 1
class: transient
pages: 2
extra: 0
rules:
  - {when: {page: 1}, times: 1, insert: {count: 1, at: anchor}}
  - {when: {page: 2}, times: 1, fail: 503}
