"""Home-run forecasts, FAIR xwOBA and home-run studies: no broker, network or clock."""
