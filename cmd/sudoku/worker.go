package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/search/cluster"
	"example.com/ninefold/internal/support/metrics"
)

func workerCommand() *cli.Command {
	var (
		server  cluster.Options
		outlets metrics.Options
		slots   int
	)
	return &cli.Command{
		Name:  "worker",
		Usage: "compute shards for `generate --nats` on other machines",
		Description: `Works for every run on the server until it is stopped, and keeps no files.
It may join or leave at any time. It must be of the same version as generate.

Examples:
  sudoku worker --nats nats://127.0.0.1:4222
  sudoku worker --nats tls://nats.example.com --nats-creds worker.creds --metrics-addr :9102`,
		Flags: append(natsFlags(&server, "take shards from the NATS server at `URL`"),
			cmdline.Workers(&slots), cmdline.MetricsAddr(&outlets)),
		Action: func(c *cli.Context) error {
			if err := server.Check(); err != nil {
				return cmdline.Usage(err)
			}
			exporter, err := metrics.Start("worker", outlets, c.App.ErrWriter)
			if err != nil {
				return err
			}
			defer exporter.Close()
			conn, err := cluster.Connect(c.Context, server, "worker")
			if err != nil {
				return err
			}
			defer conn.Close()
			return cluster.NewWorker(conn, slots, c.App.ErrWriter, exporter.Registry).Run(c.Context)
		},
	}
}
