import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { Empty } from '../parts/states.js';

interface Props {
  resetBy: string;
  children: ReactNode;
}

/** Catches a page that cannot be shown, as when an upgrade has replaced its code. */
export class Crashes extends Component<Props, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError = () => ({ crashed: true });

  override componentDidUpdate({ resetBy }: Props) {
    if (resetBy !== this.props.resetBy) this.setState({ crashed: false });
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty title="This page could not be shown" hint="Warrant may be out of reach, or newly upgraded.">
        <Button onClick={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
