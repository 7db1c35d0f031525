import { Component, type ComponentChildren } from 'preact';

interface Props {
  children: ComponentChildren;
  fallback(tryAgain: () => void): ComponentChildren;
  /** When this changes, the children get another try. */
  scope?: unknown;
}

/** Keeps whatever throws while drawing from costing more than its own part of the page. */
export class Boundary extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  override componentDidCatch(error: unknown): void {
    console.error(error);
    this.setState({ hasFailed: true });
  }

  override componentDidUpdate({ scope }: Props): void {
    if (this.state.hasFailed && scope !== this.props.scope) this.setState({ hasFailed: false });
  }

  /** A drawing that is cut short can leave elements behind, so the element that holds them is replaced too. */
  render() {
    const { hasFailed } = this.state;
    return (
      <div key={String(hasFailed)} class="contents">
        {hasFailed ? this.props.fallback(() => this.setState({ hasFailed: false })) : this.props.children}
      </div>
    );
  }
}
