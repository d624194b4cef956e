# mgcv's fit of home runs on launch angle and speed. Arguments: balls.csv result.json
suppressMessages(library(mgcv))
files <- commandArgs(trailingOnly = TRUE)
balls <- read.csv(files[1])
took <- system.time(
  model <- gam(homered ~ s(launch_angle_deg, launch_speed_mph), family = binomial, data = balls)
)
writeLines(
  sprintf(
    '{"cpu_s": %f, "probability": [%s]}',
    took[["user.self"]] + took[["sys.self"]],
    paste(signif(fitted(model), 6), collapse = ",")
  ),
  files[2]
)
