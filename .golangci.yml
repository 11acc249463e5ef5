version: "2"

linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    depguard:
      # Imports flow cmd, web, handlers, views, domain, and within domain only
      # towards doc. A longer `allow` entry overrides the `deny` of all of Stet.
      rules:
        fault:
          files: ["**/domain/fault/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          deny: [{pkg: stet/, desc: imports flow one way}]
        doc:
          files: ["**/domain/doc/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault]
          deny: [{pkg: stet/, desc: imports flow one way}]
        step:
          files: ["**/domain/step/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc]
          deny: [{pkg: stet/, desc: imports flow one way}]
        markdown:
          files: ["**/domain/markdown/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step]
          deny: [{pkg: stet/, desc: imports flow one way}]
        render:
          files: ["**/domain/render/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown]
          deny: [{pkg: stet/, desc: imports flow one way}]
        diff:
          files: ["**/domain/diff/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render]
          deny: [{pkg: stet/, desc: imports flow one way}]
        draft:
          files: ["**/domain/draft/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/diff]
          deny: [{pkg: stet/, desc: imports flow one way}]
        store:
          files: ["**/domain/store/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft]
          deny: [{pkg: stet/, desc: imports flow one way}]
        throttle:
          files: ["**/domain/throttle/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: stet/, desc: imports flow one way}]
        sso:
          files: ["**/domain/sso/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/workspace]
          deny: [{pkg: stet/, desc: imports flow one way}]
        workspace:
          files: ["**/domain/workspace/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/throttle]
          deny: [{pkg: stet/, desc: imports flow one way}]
        live:
          files: ["**/domain/live/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/workspace]
          deny: [{pkg: stet/, desc: imports flow one way}]
        search:
          files: ["**/domain/search/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/workspace, stet/domain/live]
          deny: [{pkg: stet/, desc: imports flow one way}]
        anchor:
          files: ["**/domain/anchor/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step]
          deny: [{pkg: stet/, desc: imports flow one way}]
        comment:
          files: ["**/domain/comment/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/diff, stet/domain/anchor, stet/domain/draft, stet/domain/store, stet/domain/workspace, stet/domain/live]
          deny: [{pkg: stet/, desc: imports flow one way}]
        review:
          files: ["**/domain/review/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/workspace, stet/domain/live, stet/domain/anchor, stet/domain/comment, stet/domain/search]
          deny: [{pkg: stet/, desc: imports flow one way}]
        snapshot:
          files: ["**/domain/snapshot/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/comment]
          deny: [{pkg: stet/, desc: imports flow one way}]
        ops:
          files: ["**/domain/ops/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/throttle, stet/domain/workspace, stet/domain/live, stet/domain/anchor, stet/domain/comment, stet/domain/search, stet/domain/snapshot, stet/domain/review]
          deny: [{pkg: stet/, desc: imports flow one way}]
        transfer:
          files: ["**/domain/transfer/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/workspace, stet/domain/live, stet/domain/anchor, stet/domain/comment, stet/domain/search, stet/domain/review, stet/domain/ops, stet/domain/transfer/]
          deny: [{pkg: stet/, desc: imports flow one way}]
        transfer-out:
          files: ["**/domain/transfer/{export,feed,mirror}/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/markdown, stet/domain/render, stet/domain/store, stet/domain/workspace, stet/domain/live, stet/domain/comment, stet/domain/snapshot, stet/domain/public, stet/domain/transfer/]
          deny: [{pkg: stet/, desc: imports flow one way}]
        transfer-pure:
          files: ["**/domain/transfer/{layout,pagefile,links,archive,source}/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/markdown, stet/domain/workspace, stet/domain/comment, stet/domain/snapshot, stet/domain/transfer/]
          deny: [{pkg: stet/, desc: imports flow one way}]
        public:
          files: ["**/domain/public/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/doc, stet/domain/render, stet/domain/store, stet/domain/workspace, stet/domain/live]
          deny: [{pkg: stet/, desc: imports flow one way}]
        backup:
          files: ["**/domain/backup/*.go", "!$test"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/store, stet/domain/live, stet/domain/review]
          deny: [{pkg: stet/, desc: imports flow one way}]
        llm:
          files: ["**/domain/llm/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/fault, stet/domain/store, stet/domain/workspace]
          deny: [{pkg: stet/, desc: imports flow one way}]
        assistant:
          files: ["**/domain/assistant/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/assistant/, stet/domain/fault, stet/domain/doc, stet/domain/step, stet/domain/markdown, stet/domain/render, stet/domain/diff, stet/domain/draft, stet/domain/store, stet/domain/workspace, stet/domain/live, stet/domain/anchor, stet/domain/comment, stet/domain/search, stet/domain/review, stet/domain/ops, stet/domain/transfer, stet/domain/llm]
          deny: [{pkg: stet/, desc: imports flow one way}]
        views:
          files: ["**/views/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/, stet/static, stet/views/route, stet/views/locale]
          deny: [{pkg: stet/, desc: imports flow one way}]
        handlers:
          files: ["**/handlers/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/, stet/views]
          deny: [{pkg: stet/, desc: imports flow one way}]
        web:
          files: ["**/web/*.go", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [stet/domain/, stet/views, stet/handlers, stet/static]
          deny: [{pkg: stet/, desc: imports flow one way}]
        pure:
          files: ["**/domain/{doc,step,markdown,render,diff,draft}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: os, desc: the core does no I/O}
            - {pkg: net/http, desc: the core does no I/O}
            - {pkg: database/sql, desc: the core does no I/O}
            - {pkg: time, desc: the core has no clock}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [stet]
