name: A game in Foundry or Roll20
description: Tell us what went wrong at your table, or that everything worked.
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: Say what you did, what you expected, and what you saw. Never paste your pairing string.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: >-
        Press **Check this game** in Foundry's Momentum panel or in the Roll20 extension's popup, then **Copy report**,
        and paste it here. It holds no name, token or talk. If you cannot get that far, say what the panel shows.
      render: json
