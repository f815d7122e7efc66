# The Debian package. nfpm reads this in a folder that has the files of an archive.
name: ninefold
version: ${VERSION}
version_schema: none
arch: ${ARCH}
section: games
maintainer: Ninefold <ninefold@example.com>
license: MIT
description: |
  Generate, rate, print and serve Sudoku puzzles
  Ninefold makes puzzles in bulk, each with one solution and a rating on the
  scale of Sudoku Explainer. It exports them as data sets and books, benchmarks
  solvers, and serves a page whose hints teach.
depends: [passwd]
umask: 0o022
scripts:
  postinstall: ../debian/postinst
  preremove: ../debian/prerm
contents:
  - {src: sudoku, dst: /usr/bin/sudoku}
  - {src: sudoku-bench, dst: /usr/bin/sudoku-bench}
  - {src: man/*, dst: /usr/share/man/man1/}
  - {src: completions/bash/*, dst: /usr/share/bash-completion/completions/}
  - {src: completions/zsh/*, dst: /usr/share/zsh/vendor-completions/}
  - {src: completions/fish/*, dst: /usr/share/fish/vendor_completions.d/}
  - {src: examples, dst: /usr/share/ninefold/examples, type: tree}
  - {src: dashboards, dst: /usr/share/ninefold/dashboards, type: tree}
  - {src: docs, dst: /usr/share/doc/ninefold/docs, type: tree}
  - {src: README.md, dst: /usr/share/doc/ninefold/README.md}
  - {src: CHANGELOG.md, dst: /usr/share/doc/ninefold/CHANGELOG.md}
  - {src: LICENSE, dst: /usr/share/doc/ninefold/copyright}
  - {src: THIRD-PARTY.txt, dst: /usr/share/doc/ninefold/THIRD-PARTY.txt}
  - {src: systemd/ninefold*, dst: /lib/systemd/system/}
  - {src: systemd/default, dst: /etc/default/ninefold, type: config|noreplace, file_info: {mode: 0o600}}
