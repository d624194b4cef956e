# `page` means that today's board is wrong or going stale; `ticket` can wait for the morning.
groups:
  - name: longball
    rules:
      - alert: LongballServiceDown
        # A stopped container leaves DNS, and so has no `up` at all.
        expr: |
          max by (job, service) (up{job="longball"}) == 0
          or absent(up{job="longball", service="api"})
          or absent(up{job="longball", service="environment"})
          or absent(up{job="longball", service="feeds"})
          or absent(up{job="longball", service="ledger"})
          or absent(up{job="longball", service="lineups"})
          or absent(up{job="longball", service="xwoba"})
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No copy of {{ $labels.service }} is answering.
          runbook: docs/runbook.md#longballservicedown

      - alert: LongballServiceNotReady
        expr: max by (service) (longball_ready) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: No copy of {{ $labels.service }} is ready.
          runbook: docs/runbook.md#longballservicenotready

      - alert: LongballServiceRestarting
        expr: max by (service) (changes(process_start_time_seconds{job="longball"}[15m])) > 3
        labels: { severity: page }
        annotations:
          summary: A copy of {{ $labels.service }} keeps restarting.
          runbook: docs/runbook.md#longballservicerestarting

      - alert: LongballRedisDown
        expr: max(longball_redis_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: The api cannot reach Redis.
          runbook: docs/runbook.md#longballredisdown

      - alert: LongballWaitingOutAnOutage
        expr: sum by (service) (rate(longball_outage_retries_total[2m])) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.service }} is waiting for Kafka, Redis or its disk."
          runbook: docs/runbook.md#longballwaitingoutanoutage

      - alert: LongballConsumerStuck
        expr: |
          max by (service) (longball_consumer_lag_events) > 0
          and sum by (service) (rate(longball_handling_seconds_count[2m])) == 0
        for: 3m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.service }} has events waiting and is handling none."
          runbook: docs/runbook.md#longballconsumerstuck

      - alert: LongballConsumerStalled
        # The api reads this off Redis, so it covers a consumer that has no metrics of its own.
        expr: max by (service) (longball_consumer_stalled) == 1
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.service }} has not started, has stopped, or is halted by a fault."
          runbook: docs/runbook.md#longballconsumerstalled

      - alert: LongballDataLost
        expr: max(longball_recent_losses) > 0
        labels: { severity: page }
        annotations:
          summary: Events were lost in the last day. The dashboard says which.
          runbook: docs/runbook.md#longballdatalost

      - alert: LongballConsumerBehind
        expr: max by (service) (longball_consumer_lag_events) > 1000
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.service }} is {{ $value }} events behind."
          runbook: docs/runbook.md#longballconsumerbehind

      - alert: LongballUpdatesLate
        expr: |
          histogram_quantile(0.5, sum by (service, le) (rate(longball_event_age_seconds_bucket[10m])))
          > 300
        for: 20m
        labels: { severity: ticket }
        annotations:
          summary: Most updates from {{ $labels.service }} come over five minutes after their cause.
          runbook: docs/runbook.md#longballupdateslate

      - alert: LongballDeadLetters
        expr: sum by (service) (increase(longball_dead_letters_total[1h])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.service }} refused an event in the last hour."
          runbook: docs/runbook.md#longballdeadletters

      - alert: LongballMlbStale
        expr: max(longball_source_stale{source="mlb"}) == 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: MLB's feed is stale, so lineups and scratches are not arriving.
          runbook: docs/runbook.md#longballmlbstale

      - alert: LongballSourceStale
        expr: max by (source) (longball_source_stale{source!="mlb"}) == 1
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: The {{ $labels.source }} source is stale.
          runbook: docs/runbook.md#longballsourcestale

      - alert: LongballRatingsOld
        # Not their age, which is as great after the winter or the All-Star break.
        expr: max(longball_ratings_days_missed) > 0
        for: 3h
        labels: { severity: ticket }
        annotations:
          summary: The ratings behind today's board lack {{ $value }} of the latest game days.
          runbook: docs/runbook.md#longballratingsold

      - alert: LongballLineupsMissing
        expr: max(longball_games_without_lineup) > 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: A game is close to first pitch without both lineups.
          runbook: docs/runbook.md#longballlineupsmissing
