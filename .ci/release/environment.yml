# The Python that a release is frozen from. conda-forge's brings libraries of its own, which are recent and
# run on an old glibc, so the app takes neither its SQLite nor its oldest Linux from the machine that builds it.
name: release
channels: [conda-forge]
dependencies: [python=3.13, libsqlite>=3.51.3, pip]
