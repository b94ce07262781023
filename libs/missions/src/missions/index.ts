import type { Mission } from '../mission.js';
import { alertTriage } from './alert-triage.js';
import { benchmark } from './benchmark.js';
import { briefingDocument } from './briefing-document.js';
import { caseBuilding } from './case-building.js';
import { changeDetection } from './change-detection.js';
import { complianceCheck } from './checking/compliance-check.js';
import { critique } from './checking/critique.js';
import { prioritization } from './decide/prioritization.js';
import { recommendation } from './decide/recommendation.js';
import { strategyFormation } from './decide/strategy-formation.js';
import { tradeOffAnalysis } from './decide/trade-off-analysis.js';
import { deepDive } from './deep-dive.js';
import { expertOnboarding } from './expert-onboarding.js';
import { gapDiscovery } from './gap-discovery.js';
import { knowledgeHarvest } from './knowledge-harvest/mission.js';
import { landscape } from './landscape.js';
import { literatureIntegration } from './literature-integration/mission.js';
import { riskAssessment } from './risk-assessment.js';
import { rootCauseAnalysis } from './root-cause-analysis.js';
import { safetyBrief } from './safety-brief/mission.js';
import { anomalyDetection } from './series/anomaly-detection.js';
import { forecast } from './series/forecast.js';
import { monitoringDashboard } from './series/monitoring-dashboard.js';
import { trendAnalysis } from './series/trend-analysis.js';
import { implementationPlan } from './solve/implementation-plan.js';
import { problemDecomposition } from './solve/problem-decomposition.js';
import { solutionDesign } from './solve/solution-design.js';

/** The first is the default. */
export const missions: [Mission, ...Mission[]] = [
  deepDive,
  knowledgeHarvest,
  gapDiscovery,
  expertOnboarding,
  critique,
  benchmark,
  landscape,
  riskAssessment,
  complianceCheck,
  strategyFormation,
  prioritization,
  recommendation,
  tradeOffAnalysis,
  rootCauseAnalysis,
  anomalyDetection,
  trendAnalysis,
  forecast,
  monitoringDashboard,
  alertTriage,
  changeDetection,
  problemDecomposition,
  solutionDesign,
  implementationPlan,
  briefingDocument,
  safetyBrief,
  caseBuilding,
  literatureIntegration,
];
