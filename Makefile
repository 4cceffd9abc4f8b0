.PHONY: run test test-without-tools gallery models

# Shows the Gouraud lesson, or writes it to a file where there is no display.
run:
	@sh tools/packages.sh run
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		cargo run -- run gouraud; \
	else \
		cargo run -- run gouraud --out gouraud.png && echo "There is no display, so the picture is in $(CURDIR)/gouraud.png"; \
	fi

test:
	@sh tools/packages.sh test
	cargo test --locked

# Builds the lessons with no tools, and checks that they draw the same.
test-without-tools:
	@sh tools/packages.sh test
	cargo build --locked --no-default-features --examples --target-dir target/without-tools
	cargo test --locked --test main without_tools -- --ignored

# Redraws docs/gallery.md and its pictures from the lessons.
gallery:
	@sh tools/packages.sh run
	REDRAW_GALLERY=1 cargo test --test main gallery

# Remakes every mesh and image in models/.
models:
	cargo run --example make_models
