# JAGS's draws from the peak model. Arguments: seasons.csv result.json
suppressMessages(library(rjags))
files <- commandArgs(trailingOnly = TRUE)
seasons <- read.csv(files[1])
here <- dirname(sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
starts <- lapply(1:4, function(seed) list(.RNG.name = "base::Mersenne-Twister", .RNG.seed = seed))
took <- system.time({
  model <- jags.model(
    file.path(here, "peak.jags"), as.list(seasons), starts,
    n.chains = 4, n.adapt = 1000, quiet = TRUE
  )
  update(model, 1000, progress.bar = "none")
  draws <- jags.samples(model, c("rate", "scale"), 25000, progress.bar = "none")
})
writeLines(
  sprintf(
    '{"cpu_s": %f, "chains": 4, "rates": [%s], "scale": [%s]}',
    took[["user.self"]] + took[["sys.self"]],
    paste(signif(draws$rate, 6), collapse = ","), paste(signif(draws$scale, 6), collapse = ",")
  ),
  files[2]
)
