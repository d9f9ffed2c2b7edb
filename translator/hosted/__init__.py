"""Behind `twinpath.load`: runs a translated library on a VM inside this CPython process."""
