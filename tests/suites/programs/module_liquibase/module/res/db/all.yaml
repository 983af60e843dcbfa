databaseChangeLog:
  - includeAll:
      path: db/changes
