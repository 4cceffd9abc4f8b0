.PHONY: run test test-without-tools test-systems book gallery models

# Shows the Gouraud lesson, or writes it to a file where there is no display.
run:
	@sh tools/packages.sh run
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		cargo run -- run gouraud; \
	else \
		cargo run -- run gouraud --out gouraud.png && echo "There is no display, so the picture is in $(CURDIR)/gouraud.png"; \
	fi

# The binary holds every lesson, so the examples are not linked one by one as well.
test:
	@sh tools/packages.sh test
	cargo test --locked --tests
	cargo test --locked --doc

# Builds the lessons with no tools, and checks that they draw the same.
test-without-tools:
	@sh tools/packages.sh test
	cargo build --locked --no-default-features --examples --target-dir target/without-tools
	cargo test --locked --test main without_tools -- --ignored

# Checks other systems and drivers from Linux. Each script installs what it needs, and runs alone too.
test-systems:
	@for script in tools/systems/*.sh; do echo "$$script"; sh "$$script" || exit 1; done

# Builds the course as a book, in target/book. mdBook is installed into target/ if it is missing.
book:
	@sh tools/packages.sh run
	cargo build --locked --bin glprimer --example make_book
	cargo run --locked --example make_book
	@PATH="$$PATH:target/mdbook/bin"; \
	mdbook --version 2>/dev/null | grep -q ' v0\.5\.' || { \
		cargo install --locked --debug mdbook@0.5.4 --no-default-features --features search --root target/mdbook && \
		PATH="target/mdbook/bin:$$PATH"; } && \
	mdbook build tools/make_book
	@echo "Open $(CURDIR)/target/book/index.html"

# Redraws docs/gallery.md and its pictures from the lessons.
gallery:
	@sh tools/packages.sh run
	REDRAW_GALLERY=1 cargo test --test main gallery

# Remakes the meshes and images in models/.
models:
	cargo run --example make_models
