package main

import "github.com/urfave/cli/v2"

func solveCommand() *cli.Command { return &cli.Command{Name: "solve"} }
