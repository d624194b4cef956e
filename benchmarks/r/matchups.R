# lme4's crossed effects for batter and pitcher. Arguments: matchups.csv result.json
suppressMessages(library(lme4))
files <- commandArgs(trailingOnly = TRUE)
matchups <- read.csv(files[1])
took <- system.time(
  model <- glmer(
    cbind(home_runs, balls_in_play - home_runs) ~ (1 | batter_id) + (1 | pitcher_id),
    family = binomial, data = matchups
  )
)
variances <- VarCorr(model)
writeLines(
  sprintf(
    '{"cpu_s": %f, "intercept": %f, "sigma_batter": %f, "sigma_pitcher": %f}',
    took[["user.self"]] + took[["sys.self"]],
    fixef(model), sqrt(variances$batter_id), sqrt(variances$pitcher_id)
  ),
  files[2]
)
