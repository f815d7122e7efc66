package main

import "github.com/urfave/cli/v2"

func workerCommand() *cli.Command { return nil }
