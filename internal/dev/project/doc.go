// Package project has only tests, of the rules that hold for the module as a whole: the direction of
// imports, the absence of floats, and the exported API.
package project
