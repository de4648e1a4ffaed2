# Differences from the real server:
# - It pages through the live list, and a token expires only by a rule. A real list is a snapshot that lasts about five
#   minutes.
# - It sends 500 pods, not all of them, when limit is absent or 0.
# - A junk token is a 410, and a junk limit is ignored. Both are really a 400.
# - There is no remainingItemCount, and no new token in the 410.
version: 1

collections:
  kubernetes:
    count: 95
    id: metadata.name
    item:
      metadata:
        name: "pod-{{n 5}}"
        namespace: default
        uid: "{{uuid}}"
        creationTimestamp: "{{time 2024-01-01T00:00:00Z 1h}}"
        labels: {app: "{{pick api web worker}}"}
      spec:
        containers: [{name: main, image: "example/app:1.{{int 0 9}}"}]
      status: {phase: "{{pick Running Pending Succeeded}}"}

endpoints:
  kubernetes:
    description: Kubernetes pods; limit and continue, until metadata.continue is absent, and 410 once it has expired
    path: /api/v1/pods
    paging: cursor
    position: continue
    # This default is what kubectl asks for.
    size: {param: limit, default: 500, invalid: default}
    body:
      kind: PodList
      apiVersion: v1
      metadata: {resourceVersion: "1", continue: "{{next?}}"}
      items: "{{items}}"
    errors:
      invalid:
        body: &status
          kind: Status
          apiVersion: v1
          metadata: {}
          status: Failure
          message: "{{message}}"
          reason: BadRequest
          code: "{{status}}"
      cursor: {status: 410, body: {<<: *status, reason: Expired}}
      rate_limit: {body: {<<: *status, reason: TooManyRequests}}
      server: {body: {<<: *status, reason: InternalError}}
    # All the pages of a real list come from one snapshot, so no change shows in them.
    skip:
      - insert-few
      - insert-page
      - append
      - delete-behind
      - delete-anchor
      - shrink
      - move-to-head
      - overlap
