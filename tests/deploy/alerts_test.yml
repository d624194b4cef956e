# For `promtool test rules`: each alert when it is due, and silent in its nearest harmless case.
rule_files: [../../deploy/prometheus/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a service is down when no copy answers, or none is left to ask
    interval: 1m
    input_series:
      - { series: 'up{job="longball", service="api"}', values: 1x10 }
      - { series: 'up{job="longball", service="environment"}', values: 1 0 1x8 }
      - { series: 'up{job="longball", service="feeds"}', values: 1 0x9 }
      - { series: 'up{job="longball", service="ledger"}', values: 1 0 stale }
      - { series: 'up{job="longball", service="lineups", instance="a"}', values: 0x10 }
      - { series: 'up{job="longball", service="lineups", instance="b"}', values: 1x10 }
      - { series: 'up{job="longball", service="xwoba"}', values: 1x10 }
    alert_rule_test:
      - { alertname: LongballServiceDown, eval_time: 2m }
      - alertname: LongballServiceDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: page, job: longball, service: feeds }
            exp_annotations:
              summary: No copy of feeds is answering.
              runbook: docs/runbook.md#longballservicedown
          - exp_labels: { severity: page, job: longball, service: ledger }
            exp_annotations:
              summary: No copy of ledger is answering.
              runbook: docs/runbook.md#longballservicedown

  - name: with nothing running, all six services are down
    promql_expr_test:
      - expr: count(ALERTS{alertname="LongballServiceDown", alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: "{}", value: 6 }]

  - name: a slow start is not an outage
    interval: 1m
    input_series:
      - { series: 'longball_ready{service="lineups"}', values: 0x10 }
      - { series: 'longball_ready{service="xwoba"}', values: 0x3 1x6 }
    alert_rule_test:
      - { alertname: LongballServiceNotReady, eval_time: 4m }
      - alertname: LongballServiceNotReady
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, service: lineups }
            exp_annotations:
              summary: No copy of lineups is ready.
              runbook: docs/runbook.md#longballservicenotready

  - name: one restart is a deployment, and four are a loop
    interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="longball", service="api"}', values: 1x2 2x7 }
      - { series: 'process_start_time_seconds{job="longball", service="xwoba"}', values: 1+60x10 }
    alert_rule_test:
      - { alertname: LongballServiceRestarting, eval_time: 3m }
      - alertname: LongballServiceRestarting
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, service: xwoba }
            exp_annotations:
              summary: A copy of xwoba keeps restarting.
              runbook: docs/runbook.md#longballservicerestarting

  - name: Redis may restart, but not stay away
    interval: 1m
    input_series:
      - { series: 'longball_redis_up', values: 1 0 1 0x5 }
    alert_rule_test:
      - { alertname: LongballRedisDown, eval_time: 1m }
      - alertname: LongballRedisDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: The api cannot reach Redis.
              runbook: docs/runbook.md#longballredisdown

  - name: a burst of retries passes, and a run of them does not
    interval: 1m
    input_series:
      - { series: 'longball_outage_retries_total{service="feeds"}', values: 0+10x10 }
      - { series: 'longball_outage_retries_total{service="lineups"}', values: 0 30x9 }
    alert_rule_test:
      - { alertname: LongballWaitingOutAnOutage, eval_time: 5m }
      - alertname: LongballWaitingOutAnOutage
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, service: feeds }
            exp_annotations:
              summary: feeds is waiting for Kafka, Redis or its disk.
              runbook: docs/runbook.md#longballwaitingoutanoutage

  - name: a consumer is stuck, not when it is idle or busy, but when it leaves events waiting
    interval: 1m
    input_series:
      - { series: 'longball_consumer_lag_events{service="ledger"}', values: 0x10 }
      - { series: 'longball_handling_seconds_count{service="ledger"}', values: 9x10 }
      - { series: 'longball_consumer_lag_events{service="xwoba"}', values: 3x10 }
      - { series: 'longball_handling_seconds_count{service="xwoba"}', values: 0+50x10 }
      - { series: 'longball_consumer_lag_events{service="lineups"}', values: 3x10 }
      - { series: 'longball_handling_seconds_count{service="lineups"}', values: 9x10 }
    alert_rule_test:
      - { alertname: LongballConsumerStuck, eval_time: 3m }
      - alertname: LongballConsumerStuck
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: page, service: lineups }
            exp_annotations:
              summary: lineups has events waiting and is handling none.
              runbook: docs/runbook.md#longballconsumerstuck

  - name: copies report the same lag, which is not added up
    interval: 1m
    input_series:
      - { series: 'longball_consumer_lag_events{service="lineups", instance="a"}', values: 600x10 }
      - { series: 'longball_consumer_lag_events{service="lineups", instance="b"}', values: 600x10 }
      - { series: 'longball_consumer_lag_events{service="xwoba"}', values: 5000x10 }
    alert_rule_test:
      - { alertname: LongballConsumerBehind, eval_time: 4m }
      - alertname: LongballConsumerBehind
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, service: xwoba }
            exp_annotations:
              summary: xwoba is 5000 events behind.
              runbook: docs/runbook.md#longballconsumerbehind

  - name: the old facts of a first poll are not late updates
    interval: 1m
    input_series:
      - { series: 'longball_event_age_seconds_bucket{service="lineups", le="300"}', values: 0x30 }
      - { series: 'longball_event_age_seconds_bucket{service="lineups", le="900"}', values: 0+5x30 }
      - { series: 'longball_event_age_seconds_bucket{service="lineups", le="+Inf"}', values: 0+5x30 }
      - { series: 'longball_event_age_seconds_bucket{service="environment", le="300"}', values: 0+1x30 }
      - { series: 'longball_event_age_seconds_bucket{service="environment", le="900"}', values: 0 90+1x29 }
      - { series: 'longball_event_age_seconds_bucket{service="environment", le="+Inf"}', values: 0 90+1x29 }
    alert_rule_test:
      - { alertname: LongballUpdatesLate, eval_time: 10m }
      - alertname: LongballUpdatesLate
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: ticket, service: lineups }
            exp_annotations:
              summary: Most updates from lineups come over five minutes after their cause.
              runbook: docs/runbook.md#longballupdateslate

  - name: one dead letter is reported for an hour
    interval: 1m
    input_series:
      - { series: 'longball_dead_letters_total{service="environment"}', values: 0 0 1x70 }
    alert_rule_test:
      - { alertname: LongballDeadLetters, eval_time: 65m }
      - alertname: LongballDeadLetters
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: ticket, service: environment }
            exp_annotations:
              summary: environment refused an event in the last hour.
              runbook: docs/runbook.md#longballdeadletters

  - name: a stale MLB feed pages
    interval: 1m
    input_series:
      - { series: 'longball_source_stale{source="mlb"}', values: 0x5 1x10 }
      - { series: 'longball_source_stale{source="weather"}', values: 1x20 }
    alert_rule_test:
      - { alertname: LongballMlbStale, eval_time: 10m }
      - alertname: LongballMlbStale
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: MLB's feed is stale, so lineups and scratches are not arriving.
              runbook: docs/runbook.md#longballmlbstale

  - name: any other stale source is a ticket
    interval: 1m
    input_series:
      - { series: 'longball_source_stale{source="mlb"}', values: 1x20 }
      - { series: 'longball_source_stale{source="weather"}', values: 1x20 }
    alert_rule_test:
      - { alertname: LongballSourceStale, eval_time: 14m }
      - alertname: LongballSourceStale
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: ticket, source: weather }
            exp_annotations:
              summary: The weather source is stale.
              runbook: docs/runbook.md#longballsourcestale

  - name: ratings are old when they miss a game day, whatever their age
    interval: 1m
    input_series:
      - { series: 'longball_ratings_age_days', values: 180x500 }
      - { series: 'longball_ratings_days_missed', values: 0x240 1x260 }
    alert_rule_test:
      - { alertname: LongballRatingsOld, eval_time: 4h }
      - alertname: LongballRatingsOld
        eval_time: 7h10m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: The ratings behind today's board lack 1 of the latest game days.
              runbook: docs/runbook.md#longballratingsold

  - name: a lineup that is a little late is not missing
    interval: 1m
    input_series:
      - { series: 'longball_games_without_lineup', values: 1x10 0 2x20 }
    alert_rule_test:
      - { alertname: LongballLineupsMissing, eval_time: 20m }
      - alertname: LongballLineupsMissing
        eval_time: 28m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: A game is close to first pitch without both lineups.
              runbook: docs/runbook.md#longballlineupsmissing

  - name: a stalled consumer and a loss are each said once, however many copies of the api see them
    interval: 1m
    input_series:
      - { series: 'longball_consumer_stalled{service="xwoba", instance="a"}', values: 1x10 }
      - { series: 'longball_consumer_stalled{service="xwoba", instance="b"}', values: 1x10 }
      - { series: 'longball_consumer_stalled{service="ledger", instance="a"}', values: 0x10 }
      - { series: 'longball_recent_losses{instance="a"}', values: 0 0 0 2x7 }
      - { series: 'longball_recent_losses{instance="b"}', values: 0 0 0 2x7 }
    alert_rule_test:
      - { alertname: LongballConsumerStalled, eval_time: 1m }
      - alertname: LongballConsumerStalled
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: page, service: xwoba }
            exp_annotations:
              summary: xwoba has not started, has stopped, or is halted by a fault.
              runbook: docs/runbook.md#longballconsumerstalled
      - { alertname: LongballDataLost, eval_time: 2m }
      - alertname: LongballDataLost
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: Events were lost in the last day. The dashboard says which.
              runbook: docs/runbook.md#longballdatalost
