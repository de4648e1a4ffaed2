# The fixed part of /_mockpager/openapi.json. The server adds its version, its URL and the endpoints that it serves.
openapi: 3.1.0
info:
  title: mockpager
  version: "0"
  description: >-
    The endpoints that this server mocks, and its control API under /_mockpager. A request picks its sandbox with the
    URL prefix /_sandbox/NAME or the header Mockpager-Sandbox, and is otherwise in "default". The control API reads a
    body as JSON whatever its content type. A call that it refuses changes nothing.
tags:
  - {name: mockpager, description: The control API}

paths:
  /_mockpager/health:
    get:
      operationId: getHealth
      summary: Tell that the server is up; needs no token
      tags: [mockpager]
      responses:
        "200":
          description: It is up
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /_mockpager/:
    get:
      operationId: getInspector
      summary: Open the inspector
      <<: &guarded
        tags: [mockpager]
        security: [{}, {controlToken: []}]
      responses:
        "200": {description: The page, content: &page {text/html: {schema: {type: string}}}}
        "401":
          description: No token was sent. A browser gets the page, which asks for it
          content:
            <<: *page
            application/json: {schema: {$ref: "#/components/schemas/Error"}}
        default: *refusal
  /_mockpager/openapi.json:
    get:
      operationId: getOpenAPI
      summary: Get this document
      <<: *guarded
      responses:
        "200":
          description: OpenAPI 3.1
          content: {application/json: {schema: {type: object, required: [openapi, info, paths]}}}
        default: *refusal
  /_mockpager/certificate.pem:
    get:
      operationId: getCertificate
      summary: Get the certificate; 404 without --tls or --as-host
      <<: *guarded
      responses:
        "200": {description: The certificate as PEM, content: {application/x-x509-ca-cert: {schema: {type: string}}}}
        default: *refusal
  /_mockpager/sandboxes:
    get:
      operationId: listSandboxes
      summary: List the sandboxes
      <<: *guarded
      responses:
        "200":
          description: All of them, by name
          content: {application/json: {schema: {$ref: "#/components/schemas/SandboxList"}}}
        default: *refusal
  /_mockpager/sandbox:
    parameters: [&sandbox {$ref: "#/components/parameters/Sandbox"}]
    get:
      operationId: getSandbox
      summary: Get the sandbox's settings
      <<: *guarded
      responses: &settings
        "200":
          description: The sandbox as it is now
          content: {application/json: {schema: {$ref: "#/components/schemas/Sandbox"}}}
        default: *refusal
    put:
      operationId: restartSandbox
      summary: Start the sandbox afresh; each key given replaces the server's setting
      <<: *guarded
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
      responses: *settings
    patch:
      operationId: setLatency
      summary: Set the latency, keeping the walk, the changes and the journal
      <<: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [latency]
              additionalProperties: false
              properties: {latency: {$ref: "#/components/schemas/Latency"}}
      responses: *settings
    delete:
      operationId: deleteSandbox
      summary: Forget the sandbox and release its holds
      <<: *guarded
      responses:
        "200":
          description: Its name
          content:
            application/json: {schema: {type: object, required: [deleted], properties: {deleted: {type: string}}}}
        default: *refusal
  /_mockpager/reset:
    parameters: [*sandbox]
    post:
      operationId: resetSandbox
      summary: Undo changes, clear the counters and the journal, and release holds; settings and rules stay
      <<: *guarded
      responses: *settings
  /_mockpager/refresh:
    parameters: [*sandbox]
    post:
      operationId: expectRefresh
      summary: End the walks, as the client is about to replace what it shows; lists, rules, holds and the journal stay
      <<: *guarded
      responses: *settings
  /_mockpager/rules:
    parameters: [*sandbox]
    post:
      operationId: addRules
      summary: Add one rule or a list of them
      <<: *guarded
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}}
      responses: *settings
  /_mockpager/collections/{name}:
    parameters: &list
      - *sandbox
      - {name: name, in: path, required: true, description: The collection, schema: {type: string}}
      - {name: parent, in: query, description: The id whose children are meant, schema: {type: string}}
      - name: vary_by
        in: query
        description: The values that pick one of the collection's lists, each as a query parameter of its own
        explode: true
        schema: {type: object, additionalProperties: {type: string}}
    get:
      operationId: getCollection
      summary: Get the ids, or the items, that a list holds now
      <<: *guarded
      parameters:
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 1000000, default: 1000}}
        - {name: items, in: query, description: Also send the items whole, schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The size of the whole list, and the ids asked for
          content:
            application/json:
              schema:
                type: object
                required: [total, ids]
                properties:
                  total: &count {type: integer, minimum: 0}
                  ids: &ids {$ref: "#/components/schemas/IDs"}
                  items: {type: array, items: {type: object}, description: Only with items=true}
        default: *refusal
  /_mockpager/collections/{name}/changes:
    parameters: *list
    post:
      operationId: changeCollection
      summary: Change a list now
      <<: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - &changes
                  $ref: "#/components/schemas/Changes"
                  minProperties: 1
                  unevaluatedProperties: false
                - {type: array, minItems: 1, items: *changes}
      responses:
        "200":
          description: The new size, and what was done
          content:
            application/json:
              schema:
                type: object
                required: [total, actions]
                properties: {total: *count, actions: &texts {type: array, items: {type: string}}}
        default: *refusal
  /_mockpager/holds/{name}:
    parameters: &hold
      - *sandbox
      - {name: name, in: path, required: true, description: The name that a hold rule gave, schema: {type: string}}
    get:
      operationId: awaitHold
      summary: Count the replies held, as soon as there is one or the wait ends
      <<: *guarded
      parameters: [{name: wait, in: query, description: A duration such as 2s, schema: {type: string}}]
      responses:
        "200":
          description: How many are held
          content: {application/json: {schema: {type: object, required: [held], properties: {held: *count}}}}
        default: *refusal
  /_mockpager/holds/{name}/release:
    parameters: *hold
    post:
      operationId: releaseHold
      summary: Let go of the replies held now, or of one request's
      <<: *guarded
      requestBody:
        content:
          application/json:
            schema: {type: object, additionalProperties: false, properties: {request: {type: integer, minimum: 1}}}
      responses:
        "200":
          description: How many were let go
          content: {application/json: {schema: {type: object, required: [released], properties: {released: *count}}}}
        default: *refusal
  /_mockpager/requests:
    parameters: [*sandbox]
    get:
      operationId: listRequests
      summary: Read the journal
      <<: *guarded
      parameters:
        - {name: after, in: query, description: Only requests with a higher n, schema: *count}
        - {name: last, in: query, description: Only this many of the newest, schema: *count}
        - {name: wait, in: query, description: How long to wait for one, schema: {type: string}}
      responses:
        "200":
          description: The requests, oldest first
          content: {application/json: {schema: {$ref: "#/components/schemas/Journal"}}}
        default: *refusal
  /_mockpager/requests/{n}/body:
    parameters:
      - *sandbox
      - {name: "n", in: path, required: true, description: The request's number, schema: {type: integer}}
    get:
      operationId: getReplyBody
      summary: Read the start of a recent reply's body
      <<: *guarded
      responses:
        "200":
          description: Its first 64 KiB, and its whole length
          content:
            application/json:
              schema: {type: object, required: [body, bytes], properties: {body: {type: string}, bytes: *count}}
        default: *refusal
  /_mockpager/checks:
    parameters: [*sandbox]
    post:
      operationId: startCheck
      summary: Start the battery with this sandbox's settings, for a client that the caller runs
      <<: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                endpoint: {type: string}
                scenario:
                  type: array
                  items:
                    anyOf:
                      - {type: string}
                      - {type: object, required: [name, text], properties: {name: {type: string}, text: {type: string}}}
                skip: &checkTexts {type: array, items: {type: string}}
                ignore: *checkTexts
                param: *checkTexts
                scope: {enum: [all, forward, backward, visited]}
                lists: {enum: [latest, all]}
                strict: {type: boolean}
                timeout: {type: [string, number]}
                jobs: {type: integer, minimum: 1, maximum: 256}
                explore:
                  description: Runs this many generated scenarios in place of the battery. Not with scenario or sync
                  type: integer
                  minimum: 1
                  maximum: 1000000
                sync: {type: boolean, description: Runs a connector several times in each scenario}
                feed: {type: boolean, description: Plays gestures on a feed and judges its screen}
                patience: {type: [string, number]}
                verbose: {type: boolean}
                replay: {type: string}
      responses: &checkID
        "200":
          description: The check's id
          content: {application/json: {schema: {type: object, required: [check], properties: {check: {type: string}}}}}
        default: *refusal
  /_mockpager/checks/{id}:
    parameters: &check
      - *sandbox
      - {name: id, in: path, required: true, description: The check, schema: {type: string}}
    get:
      operationId: getCheckEvents
      summary: List a check's events, as soon as there is one or the wait ends
      <<: *guarded
      parameters:
        - {name: after, in: query, description: How many to pass over, schema: *count}
        - {name: wait, in: query, description: A duration such as 30s, schema: {type: string}}
      responses:
        "200":
          description: The events, in order
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties:
                  events:
                    type: array
                    items:
                      type: object
                      required: [type]
                      properties:
                        type: {enum: [start, stop, report, error]}
                        run: *count
                        scenario: {type: string}
                        url: {type: string}
                        first_page_url: {type: string}
                        sync:
                          description: Null unless the check is of a sync
                          type: [object, "null"]
                          required: [trial, run, start]
                          properties:
                            trial: {<<: *count, description: The same for all runs of one scenario}
                            run: {type: integer, minimum: 1, description: Counts the runs of that scenario}
                            start: {type: string, description: An ISO time just before the earliest row's}
                        report: {type: object}
                        text: {type: string}
                        message: {type: string}
        default: *refusal
    delete:
      operationId: deleteCheck
      summary: End a check and forget it
      <<: *guarded
      responses:
        "200":
          description: Its id
          content:
            application/json: {schema: {type: object, required: [deleted], properties: {deleted: {type: string}}}}
        default: *refusal
  /_mockpager/checks/{id}/results:
    parameters: *check
    post:
      operationId: postCheckResult
      summary: Say what the client held at the end of a run, or why it gave up
      <<: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [run]
              additionalProperties: false
              properties: {run: *count, ids: {type: array}, error: {type: string}}
      responses: *checkID
  /_mockpager/checks/{id}/lines:
    parameters: *check
    post:
      operationId: postFeedLine
      summary: Hand in a feed's greeting or screen, and get its next gesture
      <<: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [run, line]
              additionalProperties: false
              properties: {run: *count, line: {type: object}}
      responses:
        "200":
          description: The next line, which is null when the run is over
          content:
            application/json: {schema: {type: object, required: [line], properties: {line: {type: [object, "null"]}}}}
        default: *refusal
  /_mockpager/verdict:
    parameters: [*sandbox]
    post:
      operationId: judgeClient
      summary: Judge the client; asking changes nothing
      <<: *guarded
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}}
      responses:
        "200":
          description: The verdict, whether the client passed or not
          content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}
        default: *refusal
  /_mockpager/overview:
    parameters: [*sandbox]
    get:
      operationId: getOverview
      summary: Get the sandbox, its holds, the endpoints and the scenarios at once
      <<: *guarded
      responses:
        "200":
          description: The overview
          content: {application/json: {schema: {$ref: "#/components/schemas/Overview"}}}
        default: *refusal
  /_mockpager/map:
    parameters: [*sandbox]
    get:
      operationId: getMap
      summary: Tell what became of each part of the latest walk's list
      <<: *guarded
      parameters:
        - name: cells
          in: query
          description: The most cells to divide the list into
          schema: {type: integer, minimum: 1, maximum: 10000, default: 500}
      responses:
        "200":
          description: The map
          content: {application/json: {schema: {$ref: "#/components/schemas/ListMap"}}}
        default: *refusal

components:
  securitySchemes:
    controlToken:
      type: http
      scheme: bearer
      description: The server's --control-token. With none, it answers its own machine only
  parameters:
    Sandbox:
      name: Mockpager-Sandbox
      in: header
      description: The sandbox, unless the URL has the prefix /_sandbox/NAME
      schema: {type: string, pattern: "^[A-Za-z0-9._-]{1,128}$", default: default}
  responses:
    Refusal:
      description: The call was refused
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code:
              enum: [invalid-parameter, missing-parameter, invalid-cursor, past-the-end, not-found, method-not-allowed,
                     unauthorized, forbidden, invalid-body, over-limit, rate-limited, server-error, too-deep, conflict]
            message: {type: string}
            param: {type: string, description: The parameter at fault}
    Health:
      type: object
      required: [status, version]
      properties: {status: {const: ok}, version: {type: string}}
    IDs: {type: array, items: &id {type: [string, number]}}

    Duration: &duration
      type: [string, number]
      description: Up to 10 minutes. A bare number is milliseconds
      examples: [250ms, 1.5s]
    Latency:
      description: A duration, a uniform range such as 100ms..400ms, or a log-normal distribution
      anyOf:
        - {$ref: "#/components/schemas/Duration"}
        - type: object
          required: [median, p99]
          additionalProperties: false
          properties: {median: *duration, p99: *duration}
    Settings:
      type: object
      additionalProperties: false
      properties: &settingKeys
        seed: *count
        items: {type: [integer, "null"], minimum: 0, description: "The size of every collection; null for its own"}
        page_size: {type: [integer, "null"], minimum: 1, maximum: 10000, description: Null for each endpoint's own}
        latency: &latency {$ref: "#/components/schemas/Latency"}
        scenarios: &names {type: [string, array], items: {type: string}}
        rules: {$ref: "#/components/schemas/Rules"}
    Sandbox:
      type: object
      required: [name, seed, items, page_size, latency, scenarios, rules, acted]
      properties:
        <<: *settingKeys
        name: {type: string}
        scenarios: *texts
        rules: {type: array, items: &rule {$ref: "#/components/schemas/Rule"}}
        acted: {type: array, items: *count, description: "How often each rule has acted: its own, then its scenarios'"}
    SandboxList:
      type: object
      required: [sandboxes]
      properties:
        sandboxes:
          type: array
          items: {type: object, required: [name, requests], properties: {name: {type: string}, requests: *count}}

    Rules: {anyOf: [*rule, {type: array, items: *rule}]}
    Rule:
      description: An optional when, an optional times, and at least one action
      $ref: "#/components/schemas/Changes"
      unevaluatedProperties: false
      properties:
        when:
          type: object
          additionalProperties: false
          properties:
            endpoint: *names
            page:
              description: Counted from 1, whatever the endpoint's own numbering
              anyOf: [&pageNumber {anyOf: [&positive {type: integer, minimum: 1}, {const: last}]},
                      {type: array, items: *pageNumber}]
            nth_page:
              description: Counts the different pages asked of a collection, across filters and sorts
              anyOf: [&ordinal {type: integer, minimum: 1, maximum: 1000}, {type: array, items: *ordinal}]
            params: {type: object, additionalProperties: &value {type: [string, number, boolean]}}
            request: {anyOf: [*positive, {type: array, items: *positive}]}
            attempt: *positive
            every: *positive
            chance: {type: number, minimum: 0, maximum: 1}
        times: *positive
        delay: *latency
        drip: *latency
        hold: {type: [string, number], description: Keeps the reply until this name is released}
        fail:
          anyOf:
            - &status {type: integer, minimum: 200, maximum: 599}
            - type: object
              required: [status]
              additionalProperties: false
              properties:
                status: *status
                retry_after: {type: [string, number], description: A duration. A bare number is seconds}
                retry_after_format: {enum: [seconds, date]}
                headers: {type: object}
                body: {}
        rate_limit:
          type: object
          required: [requests, per]
          additionalProperties: false
          properties: {requests: *count, per: *duration}
        expire_tokens: {const: true, description: Ends every token that the sandbox has given out}
        fault: {enum: [reset, close, hang, truncate, bad-json, html]}
        quirk: {anyOf: [&quirk {$ref: "#/components/schemas/Quirk"}, {type: array, items: *quirk}]}
    Quirk:
      enum: []  # The server fills this in.
    Changes:
      type: object
      properties:
        insert:
          anyOf:
            - &amount {$ref: "#/components/schemas/Amount"}
            - type: object
              additionalProperties: false
              properties:
                count: *amount
                at: &place {$ref: "#/components/schemas/Place"}
                items: {type: array, items: {type: object}, description: Fields of the first new items}
                fit: &fit
                  type: boolean
                  description: Takes places in the list as the client filters and sorts it, and gives items the values
        delete:
          anyOf:
            - *amount
            - type: object
              additionalProperties: false
              properties: {count: *amount, at: *place, ids: {anyOf: [*id, *ids]}, fit: *fit}
        move:
          type: object
          required: [to]
          additionalProperties: false
          properties: {from: *place, id: *id, to: *place, fit: *fit}
        update:
          type: object
          required: [set]
          additionalProperties: false
          properties:
            at: *place
            id: *id
            set:
              description: Fields and their new values, or any to change one that does not affect the item's place
              anyOf: [{type: object, minProperties: 1}, {const: any}]
            fit: *fit
        touch:
          description: Gives items a new stamp and version, in a collection that has updated or version
          anyOf:
            - *amount
            - type: object
              additionalProperties: false
              properties: {count: *amount, at: *place, ids: {anyOf: [*id, *ids]}, fit: *fit, after: *duration}
    Amount:
      description: A number of items, one page's worth, or a multiple such as 2.5 pages
      anyOf: [*count, {const: page}, {type: string, pattern: '^([0-9]+\.?[0-9]*|\.[0-9]+) pages$'}]
    Place:
      description: A name, or a row counted from 0. Only a rule can use ahead and anchor, which follow a page
      anyOf: [{enum: [head, tail, ahead, anchor, random]}, *count]

    Journal:
      type: object
      required: [requests, dropped]
      properties:
        requests: {type: array, items: {$ref: "#/components/schemas/JournalEntry"}}
        dropped: {<<: *count, description: How many of the oldest requests are no longer kept}
    JournalEntry:
      type: object
      required: ["n", endpoint, method, url, headers, position, body, page, status, ids, started_ms, ended_ms, actions,
                 outcome]
      properties:
        "n": *positive
        endpoint: &textOrNull {type: [string, "null"]}
        method: {type: string}
        url: {type: string}
        headers: {type: object, additionalProperties: {type: string}, description: Credentials are masked}
        position:
          description: Null unless it came in a header or the body
          type: [object, "null"]
          required: [name, value]
          properties: {name: {type: string}, value: {type: string}}
        body: {<<: *textOrNull, description: "The request's body, cut at 4 KiB. Credentials are masked"}
        page: {type: [integer, "null"], description: Counted from 1}
        status: {type: [integer, "null"], description: Null when a fault kept any status from being sent}
        ids: *ids
        started_ms: {<<: *count, description: Since the sandbox started}
        ended_ms: {type: [integer, "null"]}
        actions: {<<: *texts, description: What rules did}
        outcome: {enum: [pending, sent, failed, abandoned], description: Abandoned means that the client left first}

    Submission:
      type: object
      additionalProperties: false
      properties:
        ids:
          description: What the client ended up with, in order. Without them only its requests are judged
          anyOf: [*ids, {type: "null"}]
        items:
          description: Whole objects in place of ids, so that old values are found too
          type: [array, "null"]
          items: {type: object}
        sync: {type: boolean, default: false, description: Compares the items with the list as it is now}
        lists: {enum: [latest, all], default: latest, description: Which walks of the collection are judged}
        scope: {enum: [all, forward, backward, visited], default: all, description: How far the client meant to go}
        strict: {type: boolean, default: false, description: Makes shifted-past and stale-copy violations}
        ignore: {anyOf: [&code {$ref: "#/components/schemas/FindingCode"}, {type: array, items: *code}]}
        collection: {type: string, description: The collection to judge; by default the one last asked for}
        params:
          description: The list that the client meant to fetch. "" is no filter; several values need lists to be all
          type: object
          additionalProperties: {anyOf: [*value, {type: array, minItems: 1, items: *value}]}
    Verdict:
      type: object
      required: [result, findings]
      properties:
        result: {enum: [pass, fail, inconclusive]}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}, description: Violations first}
        requests_only: {type: boolean, description: "There when no ids or items were given, so that only the requests were judged"}
    Finding:
      type: object
      required: [code, severity, message, count, ids, requests]
      properties:
        code: *code
        severity: {enum: [violation, note]}
        message: {type: string}
        count: *count
        ids: {<<: *ids, maxItems: 20}
        requests: {type: array, items: *positive, maxItems: 20, description: The n of the requests involved}
    FindingCode:
      enum: []  # The server fills this in.

    Overview:
      type: object
      required: [sandbox, generation, requests, now_ms, endpoints, scenarios, holds, marks, blocked]
      properties:
        marks:
          description: The latest manual changes and refreshes, each after that many requests
          type: array
          items: {type: object, required: [after, at_ms, text], properties: {after: *count, at_ms: *count, text: {type: string}}}
        blocked:
          description: Origins whose requests a browser will block, with the flag that allows each
          type: array
          items:
            type: object
            required: [origin, request, count, flag]
            properties: {origin: {type: string}, request: {type: string}, count: *count, flag: {type: string}}
        sandbox: {$ref: "#/components/schemas/Sandbox"}
        generation: {<<: *count, description: Changes whenever the sandbox starts afresh; 0 until it is first used}
        requests: *count
        now_ms: {<<: *count, description: The time on the journal's clock}
        endpoints:
          type: array
          items:
            type: object
            required: [name, example, collection, paging]
            properties:
              name: {type: string}
              example: {type: string, description: A path and query to try}
              collection: *textOrNull
              paging: *textOrNull
        scenarios:
          type: array
          items:
            type: object
            required: [name, class, description]
            properties: {name: {type: string}, class: {enum: [legal, transient, broken]}, description: {type: string}}
        holds:
          type: array
          items: {type: object, required: [name, held], properties: {name: {type: string}, held: *positive}}
    ListMap:
      description: Before the first page request, collection is null and cells is empty, and the rest is absent
      type: object
      required: [collection, cells]
      properties:
        collection: *textOrNull
        params: {type: object, additionalProperties: {type: string}, description: The list's vary_by values or parent}
        total: *count
        cell_size: {<<: *positive, description: "Items in each cell but the last, deleted ones included"}
        tracked: {type: boolean, description: False when the pages fetched were too scattered to keep count}
        cells:
          type: array
          items:
            description: once, twice, never and deleted add up to the cell's size; inserted counts among the first three
            type: object
            required: [id, once, twice, never, inserted, deleted]
            properties:
              id: {<<: *id, description: That of the cell's first item}
              once: *count
              twice: {<<: *count, description: Items that the server repeated}
              never: *count
              inserted: *count
              deleted: *count
