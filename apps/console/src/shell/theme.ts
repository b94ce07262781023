import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const close = { closeButtonProps: { 'aria-label': 'Close' } };

export const theme = createTheme({
  fontFamily: 'Geist, system-ui, sans-serif',
  fontSizes: { xs: '0.78rem', sm: '0.875rem', md: '0.97rem' },
  headings: {
    fontWeight: '620',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.3' },
      h2: { fontSize: '1.1rem', lineHeight: '1.35' },
      h3: { fontSize: '0.97rem', lineHeight: '1.4' },
    },
  },
  colors: {
    // prettier-ignore
    brand: ['#eef7f5', '#dcefeb', '#b4ddd6', '#88cac0', '#63bbae', '#3ea597', '#1f877c', '#15736b', '#11655f', '#0c4f4b'],
    // prettier-ignore
    dark: ['#e2e6e7', '#c3c9cb', '#a3abae', '#7d868a', '#3a4245', '#2e3537', '#242a2c', '#1b2021', '#15191a', '#0f1213'],
  },
  primaryColor: 'brand',
  primaryShade: { light: 8, dark: 7 },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 560, lts: 0, fz: 'xs', h: 22 } },
    Paper: { defaultProps: { withBorder: true } },
    Modal: { defaultProps: { ...close, centered: true } },
    Drawer: { defaultProps: { ...close, position: 'right', size: 'xl' } },
  },
});

/** The library's own greys and tints fall short of WCAG's contrast. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1c2426',
    '--mantine-color-dimmed': '#586467',
    '--mantine-color-placeholder': '#6b7679',
    '--mantine-color-error': '#b42318',
    '--mantine-color-anchor': '#11655f',
    '--mantine-color-red-filled': '#b42318',
    '--mantine-color-gray-light': '#eaeeed',
    '--mantine-color-red-light': '#fdecea',
    '--mantine-color-red-light-color': '#a11f15',
    '--mantine-color-yellow-light': '#fdf3d7',
    '--mantine-color-yellow-light-color': '#714b00',
    '--mantine-color-blue-light': '#e4effb',
    '--mantine-color-blue-light-color': '#17548f',
  },
  dark: {
    '--mantine-color-error': '#ff9b91',
    '--mantine-color-anchor': '#63bbae',
    '--mantine-color-brand-light': '#173a37',
    '--mantine-color-gray-light': '#2e3537',
    '--mantine-color-placeholder': '#939c9f',
    '--mantine-color-red-filled': '#b42318',
    '--mantine-color-red-light': '#46201d',
    '--mantine-color-yellow-light': '#3d3115',
    '--mantine-color-blue-light': '#1a3147',
  },
});
