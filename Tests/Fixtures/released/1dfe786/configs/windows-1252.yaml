# This release guessed the file's encoding. Later ones ask for it.
version: 1
collections:
  people: {file: windows-1252.csv}
endpoints:
  people: {path: /people, paging: page}
