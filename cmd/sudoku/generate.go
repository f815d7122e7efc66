package main

import "github.com/urfave/cli/v2"

func generateCommand() *cli.Command { return nil }
