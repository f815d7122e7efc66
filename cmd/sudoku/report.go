package main

import "github.com/urfave/cli/v2"

func reportCommand() *cli.Command { return nil }
