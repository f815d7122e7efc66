# For promtool test rules. Time starts at 0.
rule_files:
  - ../alerts.yml
evaluation_interval: 5m

tests:
  - name: a missed night fires, and goes on firing when the gateway forgets
    interval: 5m
    input_series:
      - series: sudoku_generate_last_success_timestamp_seconds{job="sudoku_generate"}
        values: 0+0x100 stale
    alert_rule_test:
      - {eval_time: 25h, alertname: SudokuNightlyMissed}
      - {eval_time: 27h, alertname: SudokuNightlyNeverSeen}
      - eval_time: 27h
        alertname: SudokuNightlyMissed
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No run of generate has succeeded for 1d 3h 0m 0s."}

  - name: a first night gets a day's grace, and so does a server that was never run
    interval: 5m
    input_series:
      - series: up{job="sudoku_serve", instance="a"}
        values: 0+0x400
    alert_rule_test:
      - {eval_time: 25h, alertname: SudokuNightlyNeverSeen}
      - {eval_time: 27h, alertname: SudokuServerDown}
      - eval_time: 27h
        alertname: SudokuNightlyNeverSeen
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No successful run of generate is on record. Check the timer, and --push-gateway or --metrics-file."}

  - name: a night whose export fails, after a quota fell short
    interval: 5m
    input_series:
      - {series: 'sudoku_nightly_step_failed{job="sudoku_nightly", step="generate"}', values: 1 1}
      - {series: 'sudoku_nightly_step_failed{job="sudoku_nightly", step="export"}', values: 0 1}
    alert_rule_test:
      - {eval_time: 0m, alertname: SudokuNightlyStepFailed}
      - eval_time: 5m
        alertname: SudokuNightlyStepFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: sudoku_nightly, step: export}
            exp_annotations: {summary: "The last night failed at the step export. See its log."}

  - name: a good run, a short one and a failed one, beside a live one that is still at work
    interval: 5m
    input_series:
      - {series: 'sudoku_generate_last_run_failed{job="sudoku_generate"}', values: 0 1 1}
      - {series: 'sudoku_run_quotas_short{job="sudoku_generate"}', values: 0 1 0}
      - {series: 'sudoku_quota_wanted{job="sudoku_generate", quota="easy"}', values: 10 10 10}
      - {series: 'sudoku_quota_made{job="sudoku_generate", quota="easy"}', values: 10 10 10}
      - {series: 'sudoku_quota_wanted{job="sudoku_generate", quota="jellyfish"}', values: 20 20 20}
      - {series: 'sudoku_quota_made{job="sudoku_generate", quota="jellyfish"}', values: 20 13 2}
      - {series: 'sudoku_run_quotas_short{job="sudoku_live"}', values: 0 1 0}
      - {series: 'sudoku_quota_wanted{job="sudoku_live", quota="easy"}', values: 10 10 10}
      - {series: 'sudoku_quota_made{job="sudoku_live", quota="easy"}', values: 1 2 3}
    alert_rule_test:
      - {eval_time: 0m, alertname: SudokuQuotaShort}
      - {eval_time: 0m, alertname: SudokuNightlyFailed}
      - eval_time: 5m
        alertname: SudokuQuotaShort
        exp_alerts:
          - exp_labels: {severity: warning, job: sudoku_generate, quota: jellyfish}
            exp_annotations: {summary: "The quota jellyfish fell short by 7."}
      - {eval_time: 5m, alertname: SudokuNightlyFailed}
      - {eval_time: 10m, alertname: SudokuQuotaShort}
      - eval_time: 10m
        alertname: SudokuNightlyFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: sudoku_generate}
            exp_annotations: {summary: "The last run of generate failed. See its log; generate --resume finishes it."}

  - name: solvers that are wrong, time out, or fall behind a baseline
    interval: 5m
    input_series:
      - {series: 'sudoku_bench_solver_failed{solver="a", set="hard", reason="wrong"}', values: 0 1}
      - {series: 'sudoku_bench_solver_failed{solver="b", set="hard", reason="timeout"}', values: 0 1}
      - {series: 'sudoku_bench_baseline_ratio{solver="c", set="hard"}', values: 0.8 0.8}
      - {series: 'sudoku_bench_baseline_slower{solver="c", set="hard"}', values: 0 1}
    alert_rule_test:
      - {eval_time: 0m, alertname: SudokuSolverWrong}
      - {eval_time: 0m, alertname: SudokuSolverFailed}
      - {eval_time: 0m, alertname: SudokuSolverSlower}
      - eval_time: 5m
        alertname: SudokuSolverWrong
        exp_alerts:
          - exp_labels: {severity: critical, solver: a, set: hard, reason: wrong}
            exp_annotations: {summary: "a gave a wrong answer on hard. The benchmark's output shows the puzzle."}
      - eval_time: 5m
        alertname: SudokuSolverFailed
        exp_alerts:
          - exp_labels: {severity: warning, solver: b, set: hard, reason: timeout}
            exp_annotations: {summary: "b did not finish hard: timeout."}
      - eval_time: 5m
        alertname: SudokuSolverSlower
        exp_alerts:
          - exp_labels: {severity: warning, solver: c, set: hard}
            exp_annotations: {summary: "c runs at 80% of its baseline's speed on hard."}

  - name: half of last week's speed fires, but not a small dip or a noisy row
    interval: 1h
    input_series:
      - {series: 'sudoku_bench_puzzles_per_second{solver="halved", set="hard"}', values: 1000+0x47 500}
      - {series: 'sudoku_bench_interval_ratio{solver="halved", set="hard"}', values: 0.05+0x48}
      - {series: 'sudoku_bench_puzzles_per_second{solver="dipped", set="hard"}', values: 1000+0x47 900}
      - {series: 'sudoku_bench_interval_ratio{solver="dipped", set="hard"}', values: 0.05+0x48}
      - {series: 'sudoku_bench_puzzles_per_second{solver="noisy", set="hard"}', values: 1000+0x47 500}
      - {series: 'sudoku_bench_interval_ratio{solver="noisy", set="hard"}', values: 2+0x48}
    alert_rule_test:
      - {eval_time: 47h, alertname: SudokuSolverSlowerThanUsual}
      - eval_time: 48h
        alertname: SudokuSolverSlowerThanUsual
        exp_alerts:
          - exp_labels: {severity: warning, solver: halved, set: hard}
            exp_annotations: {summary: "halved runs at 50% of last week's speed on hard."}

  - name: server errors fire and refusals do not, and a server that stops is missed
    interval: 1m
    input_series:
      - {series: 'sudoku_http_requests_total{instance="a", status="200"}', values: 0+90x20}
      - {series: 'sudoku_http_requests_total{instance="a", status="500"}', values: 0+10x20}
      - {series: 'sudoku_http_requests_total{instance="b", status="200"}', values: 0+1000x20}
      - {series: 'sudoku_http_requests_total{instance="b", status="404"}', values: 0+500x20}
      - {series: 'sudoku_http_requests_total{instance="b", status="503"}', values: 0+1x20}
      - {series: 'up{job="sudoku_serve", instance="a"}', values: 1+0x20}
      - {series: 'up{job="sudoku_serve", instance="b"}', values: 1+0x9 0+0x10}
      - {series: 'up{job="sudoku_live", instance="c"}', values: 1+0x9 0+0x10}
    alert_rule_test:
      - {eval_time: 5m, alertname: SudokuServerErrors}
      - {eval_time: 10m, alertname: SudokuServerDown}
      - eval_time: 15m
        alertname: SudokuServerErrors
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: "10% of requests to a end in a server error."}
      - eval_time: 15m
        alertname: SudokuServerDown
        exp_alerts:
          - exp_labels: {severity: critical, job: sudoku_serve, instance: b}
            exp_annotations: {summary: "sudoku serve at b does not answer."}
