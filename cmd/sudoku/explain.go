package main

import "github.com/urfave/cli/v2"

func explainCommand() *cli.Command { return nil }
