"""Looking back: rows of the log, search, why and the chart."""
