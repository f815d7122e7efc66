package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/search/cluster"
)

// maxReplicas is the most that JetStream allows.
const maxReplicas = 5

// natsFlags returns the flags that set o. Those for logging in also read the
// variables that the nats command reads.
func natsFlags(o *cluster.Options, urlUsage string) []cli.Flag {
	return []cli.Flag{
		cmdline.Setting("nats", urlUsage, &o.URL),
		cmdline.Setting("nats-creds", "log in to NATS with the credentials `FILE`", &o.Credentials, "NATS_CREDS"),
		cmdline.Setting("nats-token", "log in to NATS with `TOKEN`; the environment keeps it out of the process list",
			&o.Token, "NATS_TOKEN"),
		cmdline.Setting("nats-ca", "use TLS, and trust the authorities in the PEM `FILE`", &o.CA, "NATS_CA"),
		cmdline.Setting("nats-cert", "use TLS, with the client certificate in the PEM `FILE`", &o.Cert, "NATS_CERT"),
		cmdline.Setting("nats-key", "the PEM `FILE` with the key of --nats-cert", &o.Key, "NATS_KEY"),
		cmdline.Int("nats-replicas", "keep the queue on `N` servers of a NATS cluster",
			&o.Replicas, 1, maxReplicas, cmdline.Env("nats-replicas")...),
	}
}
