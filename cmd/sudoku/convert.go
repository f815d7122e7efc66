package main

import "github.com/urfave/cli/v2"

func convertCommand() *cli.Command { return nil }
