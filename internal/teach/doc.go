// Package teach owns how a person would solve a puzzle: the techniques, solving
// paths, their wording, hints and practice.
package teach
