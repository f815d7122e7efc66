groups:
  - name: sudoku-generation
    rules:
      # The look back outlasts a gateway that restarts and forgets.
      - alert: SudokuNightlyMissed
        expr: time() - max(max_over_time(sudoku_generate_last_success_timestamp_seconds[7d])) > 26 * 3600
        labels: {severity: critical}
        annotations:
          summary: "No run of generate has succeeded for {{ $value | humanizeDuration }}."

      - alert: SudokuNightlyNeverSeen
        expr: absent_over_time(sudoku_generate_last_success_timestamp_seconds[7d])
        for: 26h
        labels: {severity: critical}
        annotations:
          summary: "No successful run of generate is on record. Check the timer, and --push-gateway or --metrics-file."

      # A run that falls short has failed too, and has an alert of its own.
      - alert: SudokuNightlyFailed
        expr: sudoku_generate_last_run_failed == 1 unless sudoku_run_quotas_short > 0
        labels: {severity: warning}
        annotations:
          summary: "The last run of generate failed. See its log; generate --resume finishes it."

      # The step generate has the alerts on either side of this one, unless its
      # command line is so wrong that it cannot report.
      - alert: SudokuNightlyStepFailed
        expr: sudoku_nightly_step_failed{step!="generate"} == 1 or sudoku_nightly_step_exit_status{step="generate"} == 2
        labels: {severity: warning}
        annotations:
          summary: "The last night failed at the step {{ $labels.step }}. See night.json."

      - alert: SudokuQuotaShort
        expr: sudoku_quota_wanted{job!="sudoku_live"} - sudoku_quota_made > 0 and ignoring (quota) sudoku_run_quotas_short > 0
        labels: {severity: warning}
        annotations:
          summary: "The quota {{ $labels.quota }} fell short by {{ $value }}."

  - name: sudoku-stock
    rules:
      - alert: SudokuStockLow
        expr: sudoku_nightly_stock_puzzles < sudoku_nightly_stock_wanted
        labels: {severity: warning}
        annotations:
          summary: "The quota {{ $labels.quota }} has {{ $value }} unused puzzles left, too few for the next export."

      # A stock that has not fallen in the last week is one that no one asks for.
      - alert: SudokuDailiesLow
        expr: |
          min by (kind, band) (
            sudoku_daily_stock < 7 and sudoku_daily_stock < max_over_time(sudoku_daily_stock[7d])
            or sudoku_nightly_daily_stock < 7 and sudoku_nightly_dailies_dealt > 0
          )
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.kind }} {{ $labels.band }} dailies last {{ $value }} more days."

  - name: sudoku-solvers
    rules:
      - alert: SudokuSolverWrong
        expr: sudoku_bench_solver_failed{job!="sudoku_live", reason="wrong"} == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.solver }} gave a wrong answer on {{ $labels.set }}. The benchmark's output shows the puzzle."

      - alert: SudokuSolverFailed
        expr: sudoku_bench_solver_failed{job!="sudoku_live", reason!="wrong"} == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.solver }} did not finish {{ $labels.set }}: {{ $labels.reason }}."

      - alert: SudokuSolverSlower
        expr: sudoku_bench_baseline_ratio{job!="sudoku_live"} and sudoku_bench_baseline_slower == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.solver }} runs at {{ $value | humanizePercentage }} of its baseline's speed on {{ $labels.set }}."

      # This one needs no baseline. It leaves out rows whose own interval is wide,
      # as backtracking's is on its few puzzles.
      - alert: SudokuSolverSlowerThanUsual
        expr: |
          sudoku_bench_steady_speed{job!="sudoku_live"}
            / quantile_over_time(0.5, sudoku_bench_steady_speed[7d] offset 1d) < 0.7
          and sudoku_bench_interval_ratio < 0.3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.solver }} runs at {{ $value | humanizePercentage }} of last week's speed on {{ $labels.set }}."

  - name: sudoku-play
    rules:
      - alert: SudokuServerErrors
        expr: |
          sum by (instance) (rate(sudoku_http_requests_total{status=~"5.."}[5m]))
            / sum by (instance) (rate(sudoku_http_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests to {{ $labels.instance }} end in a server error."

      # Where no server is run, none is missed.
      - alert: SudokuServerDown
        expr: up{job="sudoku_serve"} == 0 and max_over_time(up[7d]) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "sudoku serve at {{ $labels.instance }} does not answer."
